from django.db import connection


def files_holding(word, folder):
    return [path for path in folder.rglob("*") if path.is_file() and word.encode() in path.read_bytes()]


def tables_holding(word):
    """Reads every table, so that a copy in one that is added later is found too."""
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names(cursor)
        return {table for table in tables if word in str(cursor.execute(f'SELECT * FROM "{table}"').fetchall())}
