from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView

from annotate.accounts.views import SessionView
from annotate.articles.views import Paragraphs, RelationList, Reparse
from annotate.jobs import views as jobs
from annotate.learning import views as learning
from annotate.projects import upload_views as uploads
from annotate.projects import views as projects
from annotate.server import views as server

urlpatterns = [
    path("healthz", server.health),
    path("api/schema/", SpectacularAPIView.as_view()),
    path("api/session/", SessionView.as_view()),
    path("api/relations/", RelationList.as_view()),
    path("api/projects/", projects.ProjectList.as_view()),
    path("api/projects/<int:pk>/", projects.ProjectDetail.as_view()),
    path("api/projects/<int:pk>/items/", projects.ItemList.as_view()),
    path("api/projects/<int:pk>/imports/", uploads.Imports.as_view()),
    path("api/projects/<int:pk>/uploads/", uploads.UploadList.as_view()),
    path("api/projects/<int:pk>/exports/", projects.Exports.as_view()),
    path("api/projects/<int:pk>/trainings/", learning.Trainings.as_view()),
    path("api/projects/<int:pk>/models/", learning.ModelVersionList.as_view()),
    path("api/projects/<int:pk>/jobs/", jobs.JobList.as_view()),
    path("api/uploads/<int:pk>/", uploads.UploadDetail.as_view()),
    path("api/uploads/<int:pk>/preview/", uploads.UploadPreview.as_view()),
    path("api/uploads/<int:pk>/import/", uploads.UploadImport.as_view()),
    path("api/items/<int:pk>/", projects.ItemDetail.as_view()),
    path("api/items/<int:pk>/revisions/", projects.Revisions.as_view()),
    path("api/items/<int:pk>/paragraphs/", Paragraphs.as_view()),
    path("api/items/<int:pk>/reparse/", Reparse.as_view()),
    path("api/models/<int:pk>/activate/", learning.Activate.as_view()),
    path("api/jobs/<int:pk>/", jobs.JobDetail.as_view()),
    path("api/jobs/<int:pk>/cancel/", jobs.Cancel.as_view()),
    path("api/jobs/<int:pk>/retry/", jobs.Retry.as_view()),
    path("api/jobs/<int:pk>/download/", jobs.Download.as_view()),
    re_path(r"^(?!api/|assets/)", server.page),
]
