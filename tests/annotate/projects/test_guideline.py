import pytest

pytestmark = pytest.mark.django_db


def test_a_second_admin_s_save_erases_nothing(project, admin, join, annotator):
    path, other = f"/api/projects/{project.pk}/guideline/", join("other", "admin")

    def save(client, text, **base):
        return client.put(path, {"guideline": text, **base}, format="json")

    assert admin.get(path).json() == {"guideline": "", "version": 0}
    assert save(admin, "规则一", base=0).json()["version"] == 1
    assert save(admin, "规则一", base=0).json()["version"] == 1  # a second click
    assert save(other, "规则二", base=0).status_code == 409
    assert save(other, "规则一\n规则二", base=1).json()["version"] == 2
    assert save(admin, "不带 base 的脚本").json()["version"] == 3
    history = annotator.get(f"{path}history/").json()["results"]
    assert [(one["author"], one["guideline"]) for one in history] == [
        ("admin", "不带 base 的脚本"),
        ("other", "规则一\n规则二"),
        ("admin", "规则一"),
    ]
