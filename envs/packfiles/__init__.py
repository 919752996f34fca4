"""Packs on disk: folders of CSV files, and workbooks."""
