"""JSON responses, made the way the commands make their JSON."""

import json

from fastapi.responses import Response

from tellings.reports.json_lines import as_data


def reply(value: object, status: int = 200) -> Response:
    return Response(json.dumps(as_data(value)), status, media_type="application/json")
