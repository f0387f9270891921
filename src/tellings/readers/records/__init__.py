"""Files of many records: JSON, CSV and TREC CAR."""
