from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView

from annotate.accounts import views as accounts
from annotate.articles.views import Paragraphs, RelationList, Reparse
from annotate.jobs import views as jobs
from annotate.learning import views as learning
from annotate.projects.api import items, people, projects, uploads, work
from annotate.releases import views as releases
from annotate.reports import views as reports
from annotate.server import views as server
from annotate.server.system import System

urlpatterns = [
    path("healthz", server.health),
    path("api/schema/", SpectacularAPIView.as_view()),
    path("api/session/", accounts.SessionView.as_view()),
    path("api/password/", accounts.Password.as_view()),
    path("api/reset/<str:secret>/", accounts.Reset.as_view()),
    path("api/join/<str:secret>/", people.Join.as_view()),
    path("api/tokens/", accounts.TokenList.as_view()),
    path("api/tokens/<int:pk>/", accounts.TokenDetail.as_view()),
    path("api/system/", System.as_view()),
    path("api/relations/", RelationList.as_view()),
    path("api/projects/", projects.ProjectList.as_view()),
    path("api/projects/<int:pk>/", projects.ProjectDetail.as_view()),
    path("api/projects/<int:pk>/guideline/", projects.Guideline.as_view()),
    path("api/projects/<int:pk>/members/", people.MemberList.as_view()),
    path("api/projects/<int:pk>/invitations/", people.InvitationList.as_view()),
    path("api/projects/<int:pk>/items/", items.ItemList.as_view()),
    path("api/projects/<int:pk>/bulk/", items.Bulk.as_view()),
    path("api/projects/<int:pk>/next/", work.Next.as_view()),
    path("api/projects/<int:pk>/imports/", uploads.Imports.as_view()),
    path("api/projects/<int:pk>/uploads/", uploads.UploadList.as_view()),
    path("api/projects/<int:pk>/dashboard/", reports.Dashboard.as_view()),
    path("api/projects/<int:pk>/tables/<str:name>/", reports.Table.as_view()),
    path("api/projects/<int:pk>/exports/", releases.Exports.as_view()),
    path("api/projects/<int:pk>/releases/", releases.ReleaseList.as_view()),
    path("api/projects/<int:pk>/trainings/", learning.Trainings.as_view()),
    path("api/projects/<int:pk>/models/", learning.ModelVersionList.as_view()),
    path("api/projects/<int:pk>/jobs/", jobs.JobList.as_view()),
    path("api/members/<int:pk>/", people.MemberDetail.as_view()),
    path("api/members/<int:pk>/reset/", people.MemberReset.as_view()),
    path("api/invitations/<int:pk>/", people.InvitationDetail.as_view()),
    path("api/uploads/<int:pk>/", uploads.UploadDetail.as_view()),
    path("api/uploads/<int:pk>/preview/", uploads.UploadPreview.as_view()),
    path("api/uploads/<int:pk>/import/", uploads.UploadImport.as_view()),
    path("api/items/<int:pk>/", work.ItemDetail.as_view()),
    path("api/items/<int:pk>/revisions/", work.Revisions.as_view()),
    path("api/items/<int:pk>/skip/", work.Skip.as_view()),
    path("api/items/<int:pk>/flags/", work.Flags.as_view()),
    path("api/items/<int:pk>/review/", work.Review.as_view()),
    path("api/items/<int:pk>/send-back/", work.SendBack.as_view()),
    path("api/items/<int:pk>/paragraphs/", Paragraphs.as_view()),
    path("api/items/<int:pk>/reparse/", Reparse.as_view()),
    path("api/revisions/<int:pk>/", work.RevisionDetail.as_view()),
    path("api/models/<int:pk>/", learning.ModelVersionDetail.as_view()),
    path("api/models/<int:pk>/download/", learning.Download.as_view()),
    path("api/models/<int:pk>/activate/", learning.Activate.as_view()),
    path("api/jobs/<int:pk>/", jobs.JobDetail.as_view()),
    path("api/jobs/<int:pk>/cancel/", jobs.Cancel.as_view()),
    path("api/jobs/<int:pk>/retry/", jobs.Retry.as_view()),
    path("api/jobs/<int:pk>/download/", releases.Download.as_view()),
    re_path(r"^(?!api/|assets/)", server.page),
]
