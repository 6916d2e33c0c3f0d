from dealer_assist.analysis.protection.summaries import CheckStatus, CheckSummary

Status = CheckStatus
Verdict = CheckSummary
