"""Prints the OpenAPI document: `python -m cipherlab_server.openapi`."""

import json
import sys

from cipherlab_server.app import create_api

if __name__ == "__main__":
    sys.stdout.write(json.dumps(create_api().openapi(), indent=2) + "\n")
