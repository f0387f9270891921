"""The files of word processors, spreadsheets and slide shows."""
