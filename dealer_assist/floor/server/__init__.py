"""The floor's PostgreSQL server. psycopg is imported only when one is reached."""
