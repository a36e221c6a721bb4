"""Reading a request's body, so that one that cannot be read is the sender's fault."""

from typing import Any

from litestar import Request
from litestar.datastructures import FormMultiDict, UploadFile

from rollbook.core.refusal import Refusal


class CheckedRequest(Request[Any, Any, Any]):
    async def json(self) -> Any:
        try:
            return await super().json()
        except RecursionError as error:
            raise Refusal("malformed", "The JSON is nested too deeply.") from error
        except UnicodeError as error:
            raise Refusal("malformed", "The JSON is not UTF-8.") from error

    async def form(self) -> FormMultiDict:
        try:
            form = await super().form()
            for key, value in form.multi_items():
                if not isinstance(value, UploadFile):
                    value.encode()  # some charsets decode to lone surrogates
                elif key != "file":
                    await form.close()
                    raise Refusal("malformed", "The form has a file where text belongs.")
        except (ValueError, LookupError) as error:
            raise Refusal("malformed", "The form cannot be read. Send it as UTF-8.") from error
        return form
