"""Words, sentences, numbers, dates, pronouns, negation and shorthand."""
