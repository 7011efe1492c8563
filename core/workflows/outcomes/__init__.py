"""How the caseload is faring: change in scores, recovery, attendance and endings."""
