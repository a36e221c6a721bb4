"""A rules file that was sent with a form."""

from rollbook.core.refusal import Refusal
from rollbook.features.own_rules.reading import LARGEST_FILE
from rollbook.language.decoding import decode
from rollbook.web.common.page_requests import SentValues


def uploaded_rules(sent: SentValues) -> str | None:
    upload = sent.upload()
    if upload is None:
        return None
    content, _ = upload
    if len(content) > LARGEST_FILE:
        raise Refusal("limit", f"That file is over {LARGEST_FILE:,} bytes, the most for rules.")
    text = decode(content).replace("\r\n", "\n")
    if not text.strip():
        raise Refusal("malformed", "That file is empty.")
    return text
