"""An error as a page."""

from flask import Response, request

from api.http.problems import describe
from api.web.rendering import render
from api.web.words import ERROR_HEADINGS


def error_page(error: Exception) -> Response:
    problem = describe(error)
    detail = "There is no page at this address." if error is request.routing_exception else problem.detail
    heading = ERROR_HEADINGS.get(problem.status, "That did not work")
    response = render("error.html", problem.status, heading=heading, detail=detail)
    response.headers.update(problem.headers)
    return response
