"""Case forms, records, plans and notes: drafting, editing and signing."""
