"""The fault log: tables, migrations, pictures and queries."""
