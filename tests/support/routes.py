"""Every route of the API."""

import re

# Every method of every route that names a project's row, by the lowest role that it admits.
ROUTES = {
    "annotator": """
        GET projects/#  GET projects/#/items  GET projects/#/jobs  GET projects/#/guideline
        POST projects/#/next  GET items/#  GET items/#/revisions  POST items/#/revisions
        POST items/#/reparse  POST items/#/skip  POST items/#/flags  DELETE items/#/flags
        GET revisions/#""",
    "reviewer": """
        GET projects/#/members  GET projects/#/dashboard  GET projects/#/tables/work
        GET items/#/review  POST items/#/review  POST items/#/send-back""",
    "admin": """
        PATCH projects/#  PUT projects/#/guideline  POST projects/#/bulk  PUT items/#/paragraphs
        GET projects/#/invitations  POST projects/#/invitations  DELETE invitations/#
        PUT members/#  POST members/#/reset  DELETE members/#
        POST projects/#/imports  POST projects/#/uploads
        POST uploads/#/preview  POST uploads/#/import  DELETE uploads/#
        POST projects/#/exports  GET projects/#/releases  GET jobs/#/download
        POST projects/#/trainings  GET projects/#/models  POST models/#/activate
        GET models/#  GET models/#/download
        GET jobs/#  POST jobs/#/cancel  POST jobs/#/retry""",
}
LOGGED_IN = """GET projects  POST projects  GET relations  POST password
    GET tokens  POST tokens  DELETE tokens/#"""
SUPERUSER = "GET system"
OPEN = """GET session  POST session  DELETE session  GET schema
    GET reset/secret  POST reset/secret  GET join/secret  POST join/secret"""


def calls(text):
    return re.findall(r"(\S+) (\S+)", text)
