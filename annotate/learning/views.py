from django.http import FileResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.config.api import ErrorSerializer, localise, validated
from annotate.formats.names import safe_stem
from annotate.jobs.serializers import JobSerializer
from annotate.learning.deleting import delete_version
from annotate.learning.knowledge import knowledge_of
from annotate.learning.labelling import BusyError, NoAnswerError, label
from annotate.learning.lineage import Lineage
from annotate.learning.models import ModelVersion
from annotate.learning.retraining import preview_training, start_training
from annotate.learning.serializers import (
    LabelledSerializer,
    LabellingSerializer,
    ModelRecordSerializer,
    ModelUploadSerializer,
    ModelVersionSerializer,
    OfferSerializer,
    SchemeKnowledgeSerializer,
    ScopeQuerySerializer,
    StarterSerializer,
    TrainingScopeSerializer,
    TrainingSerializer,
    WhichModelSerializer,
)
from annotate.learning.starters import add_and_compare, offers
from annotate.learning.storage import zipped
from annotate.learning.uploading import UntrustedEncoderError, upload_zip
from annotate.learning.versions import activate, require_files
from annotate.projects.access import ADMIN, get_project, get_row
from annotate.projects.kinds import get_kind, kind_names


def _answer(
    serializer: type[ModelVersionSerializer], version: ModelVersion, status: int = 200
) -> Response:
    context = {"lineage": Lineage.of_reserved(version.project)}
    return Response(serializer(version, context=context).data, status=status)


class Starters(APIView):
    @extend_schema(responses=StarterSerializer(many=True))
    def get(self, request: Request) -> Response:
        """What a new project can begin with, beside its kind's usual starter."""
        starters = [
            {"kind": kind, "name": name, **starter._asdict()}
            for kind in kind_names()
            for name, starter in get_kind(kind).models.other_starters().items()
        ]
        return Response(StarterSerializer(starters, many=True).data)


class Offers(APIView):
    @extend_schema(responses=OfferSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The starters that the project could use, and that are not among its versions."""
        found = offers(get_project(request, pk, needs=ADMIN))
        return Response(OfferSerializer(found, many=True).data)

    @extend_schema(
        request=OfferSerializer, responses={201: ModelVersionSerializer, 400: ErrorSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        """Add a starter as a version. A job then compares it with the active one."""
        project = get_project(request, pk, needs=ADMIN)
        name = validated(OfferSerializer, request.data)["name"]
        return _answer(
            ModelVersionSerializer, add_and_compare(project, name, user_of(request)), 201
        )


class ModelVersionList(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(responses=ModelVersionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        lineage = Lineage.of_reserved(get_project(request, pk, needs=ADMIN))
        versions, context = list(lineage.versions.values())[::-1], {"lineage": lineage}
        return Response(ModelVersionSerializer(versions, many=True, context=context).data)

    @extend_schema(
        request=ModelUploadSerializer,
        responses={200: ModelVersionSerializer, 201: ModelVersionSerializer, 400: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Add a model that was trained elsewhere. The answer is 200 if it is a version already."""
        project = get_project(request, pk, needs=ADMIN)
        file = validated(ModelUploadSerializer, request.data)["file"]
        try:
            version, is_new = upload_zip(project, file, file.name, user_of(request))
        except UntrustedEncoderError as error:
            raise PermissionDenied(localise(error.message)) from error
        return _answer(ModelVersionSerializer, version, 201 if is_new else 200)


class ModelVersionDetail(APIView):
    @extend_schema(responses=ModelRecordSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """All that its run recorded, with the revisions that it was trained and scored on."""
        return _answer(ModelRecordSerializer, get_row(request, ModelVersion, pk, needs=ADMIN))

    @extend_schema(responses={204: None, 409: ErrorSerializer})
    def delete(self, request: Request, pk: int) -> Response:
        """Delete an inactive version's files. Its record and its predictions stay."""
        delete_version(get_row(request, ModelVersion, pk, needs=ADMIN), user_of(request))
        return Response(status=204)


class Trainings(APIView):
    @extend_schema(parameters=[ScopeQuerySerializer], responses=TrainingScopeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The finished items by part, and what a run that began now would do with them."""
        project = get_project(request, pk, needs=ADMIN)
        return Response(
            preview_training(project, **validated(ScopeQuerySerializer, request.query_params))
        )

    @extend_schema(
        request=TrainingSerializer,
        responses={202: JobSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def post(self, request: Request, pk: int) -> Response:
        """Train a new version on the finished work, and compare it with the active one."""
        project, user = get_project(request, pk, needs=ADMIN), user_of(request)
        form = validated(TrainingSerializer, request.data)
        if "encoder" in form and not user.is_superuser:
            raise PermissionDenied  # it has the worker read any folder, or download any model
        return Response(JobSerializer(start_training(project, user=user, **form)).data, status=202)


class Activate(APIView):
    @extend_schema(request=None, responses={200: ModelVersionSerializer, 409: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Use this version, and pre-annotate the unstarted items again."""
        version = get_row(request, ModelVersion, pk, needs=ADMIN)
        activate(version, user_of(request))
        return _answer(ModelVersionSerializer, version)


class Download(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, pk: int) -> FileResponse:
        """Its model folder. `--model` takes the zip as it is, or unpacked."""
        version = get_row(request, ModelVersion, pk, needs=ADMIN)
        require_files(version)
        stem = safe_stem(f"{version.project.name}-model-{version.number}")
        return FileResponse(zipped(version.folder), as_attachment=True, filename=f"{stem}.zip")


class SchemeKnowledge(APIView):
    @extend_schema(parameters=[WhichModelSerializer], responses=SchemeKnowledgeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Which of the scheme's labels a model version knows."""
        versions = get_project(request, pk).model_versions.exclude(folder="")
        number = validated(WhichModelSerializer, request.query_params).get("version")
        wanted = versions.filter(number=number) if number else versions.filter(is_active=True)
        if version := wanted.first():
            return Response(SchemeKnowledgeSerializer(knowledge_of(version)).data)
        return Response({"version": None, "unlearned": [], "foreign": []})


class Labels(APIView):
    @extend_schema(
        request=LabellingSerializer,
        responses={200: LabelledSerializer} | dict.fromkeys((400, 409, 429, 503), ErrorSerializer),
    )
    def post(self, request: Request, pk: int) -> Response:
        """This version's labels for new texts, from a worker. Neither is kept."""
        version = get_row(request, ModelVersion, pk, needs=ADMIN, even_archived=True)
        try:
            results = label(version, **validated(LabellingSerializer, request.data))
        except (BusyError, NoAnswerError) as error:
            status = 429 if isinstance(error, BusyError) else 503
            return Response(
                {"detail": localise(error.message)}, status, headers={"Retry-After": "5"}
            )
        return Response({"results": results}, headers={"Cache-Control": "no-store"})


urlpatterns = [
    path("starters/", Starters.as_view()),
    path("projects/<int:pk>/starters/", Offers.as_view()),
    path("projects/<int:pk>/trainings/", Trainings.as_view()),
    path("projects/<int:pk>/models/", ModelVersionList.as_view()),
    path("projects/<int:pk>/scheme/model/", SchemeKnowledge.as_view()),
    path("models/<int:pk>/", ModelVersionDetail.as_view()),
    path("models/<int:pk>/download/", Download.as_view()),
    path("models/<int:pk>/activate/", Activate.as_view()),
    path("models/<int:pk>/labels/", Labels.as_view()),
]
