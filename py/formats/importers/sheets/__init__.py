"""Spreadsheets saved as text: CSV and TSV."""
