"""Recognising the rounds of a sheet that are in the record already, so that none counts twice."""
