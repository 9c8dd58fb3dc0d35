"""Serve one sheet's editing page to this machine's browser, and to nothing else."""

import json
import secrets
from collections.abc import Iterable
from threading import Lock
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from werkzeug import Request, Response
from werkzeug.exceptions import BadRequest, Conflict, Forbidden, HTTPException, NotFound
from werkzeug.routing import Map, Rule, Submount
from werkzeug.serving import WSGIRequestHandler, make_server

from ruledex.core.diagnostics import RuledexError
from ruledex.review.editing import pages
from ruledex.review.editing.session import EDITED_MEANWHILE, Session
from ruledex.review.editing.steps import NotOnPage, Step

_LOOPBACK = "127.0.0.1"
_LARGEST_REQUEST = 1 << 20
_ROUTES = Map(
    [
        Submount(
            "/<token>",
            [
                Rule("/", endpoint="page", methods=["GET"]),
                Rule("/page/<int:number>", endpoint="picture", methods=["GET"]),
                Rule("/detail/<int:version>/<id>", endpoint="detail", methods=["GET"]),
                Rule("/<any(load,choose,try,keep,undo):action>", endpoint="act", methods=["POST"]),
            ],
        )
    ]
)


class _Quiet(WSGIRequestHandler):
    def log_request(self, *_: object) -> None:
        """Each line would show the token, and bury the address that the user needs."""


class Server:
    """It listens from the moment that it is made, on a port that the system chooses."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._token, self._nonce = secrets.token_urlsafe(24), secrets.token_urlsafe(16)
        self._lock = Lock()
        self._http = make_server(_LOOPBACK, 0, self, threaded=True, request_handler=_Quiet)
        self._hosts = [f"{name}:{self._http.port}" for name in (_LOOPBACK, "localhost")]
        self.address = f"http://{self._hosts[0]}/{self._token}/"

    def run(self) -> None:
        """Answer until Ctrl-C or `stop`."""
        self._http.serve_forever()

    def stop(self) -> None:
        self._http.shutdown()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        request.max_content_length = _LARGEST_REQUEST
        try:
            self._guard(request)
            response = self._answer(request)
        except HTTPException as refused:
            return refused(environ, start)
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers.update(
            {
                "Content-Security-Policy": "default-src 'none'; img-src 'self' data:; "
                f"style-src 'unsafe-inline'; script-src 'nonce-{self._nonce}'; "
                "connect-src 'self'; form-action 'none'; frame-ancestors 'none'",
                "Referrer-Policy": "same-origin",
                "X-Content-Type-Options": "nosniff",
            }
        )
        return response(environ, start)

    def _guard(self, request: Request) -> None:
        """Refuse a request with a foreign `Host` or `Origin`, or without the token.

        A site can point its own name at this machine, or post to it, so both headers are checked.
        """
        host = request.headers.get("Host")
        if host not in self._hosts:
            raise Forbidden("This server answers only to the address that ruledex printed.")
        if request.origin not in (None, f"http://{host}"):
            raise Forbidden("This server answers only to its own page.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), self._token.encode()):
            raise Forbidden("Open the whole address that ruledex printed.")

    def _answer(self, request: Request) -> Response:
        endpoint, values = _ROUTES.bind_to_environ(request.environ).match()
        try:
            if endpoint == "picture":
                return _picture(pages.page_picture(self.session, values["number"]))
            if endpoint == "detail":
                return _picture(pages.detail_picture(self.session, values["id"]))
            with self._lock:
                return self._page() if endpoint == "page" else self._act(values["action"], request)
        except RuledexError as error:
            status = 409 if error.diagnostic.code == EDITED_MEANWHILE else 422
            return Response(pages.refusal(self.session, error), status, mimetype="text/html")
        except NotOnPage:
            raise NotFound() from None

    def _page(self) -> Response:
        self.session.catch_up()
        return Response(pages.whole_page(self.session, self._nonce), mimetype="text/html")

    def _act(self, action: str, request: Request) -> Response:
        session, before = self.session, self.session.view.compiled
        if request.args.get("version", type=int) != session.version:
            raise Conflict()
        if action == "load":
            return _json(pages.loaded(session, _body(request, list[str])))
        if action == "choose":
            return _json({"editor": pages.editor(session, _body(request, pages.Choice))})
        if action == "try":
            after = session.tried(_body(request, Step)).compiled
            return _json({"effects": pages.shown_effects(session, before, after)})
        if action == "keep":
            session.keep(_body(request, Step))
        else:
            session.undo()
        effects = pages.shown_effects(session, before, session.view.compiled)
        return _json({"effects": effects, "page": pages.whole_page(session, self._nonce)})


def _body(request: Request, type_: Any) -> Any:
    try:
        return msgspec.json.decode(request.get_data(), type=type_)
    except msgspec.DecodeError as error:
        raise BadRequest(str(error)) from None


def _json(answer: dict[str, str]) -> Response:
    return Response(json.dumps(answer, ensure_ascii=False), mimetype="application/json")


def _picture(content: bytes) -> Response:
    cached = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(content, mimetype="image/jpeg", headers=cached)
