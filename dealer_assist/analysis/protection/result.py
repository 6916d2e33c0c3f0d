from dealer_assist.analysis.protection.house_result import PLAY_ASSUMED as PLAY_ASSUMED
