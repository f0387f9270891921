"""The OpenSearch back end, on servers that `.ci/opensearch` starts and stops."""
