"""Reports as text to post. Each format has its own file, with its own escaping."""

from collections.abc import Callable

from rollbook.core.report import Report, Transcript
from rollbook.render import bbcode, markdown, mush, text

Renderer = Callable[[Report], str]


def _with_transcripts(format: str, render_result: Renderer) -> Renderer:
    def render(report: Report) -> str:
        if not isinstance(report, Transcript):
            return render_result(report)
        from rollbook.render import posts  # its Markdown parser is slow to import

        return posts.render(format, report.blocks)

    return render


FORMATS: dict[str, Renderer] = {
    "text": text.render,
    "bbcode": _with_transcripts("bbcode", bbcode.render),
    "markdown": _with_transcripts("markdown", markdown.render),
    "mush": _with_transcripts("mush", mush.render),
}
