"""Steps that the tests of changing a scheme take."""

from tests.support.api import post


def scheme_of(client, project):
    return client.get(f"/api/projects/{project.pk}/scheme/").json()


def edit(client, project, to="changes", **body):
    body = {"base": scheme_of(client, project)["digest"], "confirm": True} | body
    return post(client, f"projects/{project.pk}/scheme/{to}", **body)


def with_label(scheme, name, /, **fields):
    labels = [one | fields if one["name"] == name else one for one in scheme["labels"]]
    return scheme | {"labels": labels}
