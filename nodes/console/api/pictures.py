"""The route that reads a reference picture before it is sent with a request."""

import base64
import binascii
from typing import Annotated

from fastapi import APIRouter, Body

from carryon.clients.pictures import encode_picture, open_picture
from carryon.errors import CarryOnError

from .context import ApiContext
from .limits import MAX_TEXT, check_text


def picture_routes(context: ApiContext) -> APIRouter:
    routes = context.limited("Tasks")

    @routes.post("/pictures")
    def read(content: Annotated[str, Body()], name: Annotated[str, Body()] = "The picture") -> str:
        """Checks a reference picture, and gives it as a small JPEG in base64. Nothing is stored."""
        check_text(MAX_TEXT, name=name)
        try:
            file = base64.b64decode(content.encode(errors="replace"), validate=True)
        except binascii.Error as error:
            raise CarryOnError(f"{name} is not valid base64.") from error
        return encode_picture(open_picture(file, name))

    return routes
