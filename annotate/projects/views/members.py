from typing import Any

from django.contrib.auth import login
from django.db import transaction
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.accounts.authentication import user_of
from annotate.accounts.serializers import LoginSerializer, SecretSerializer, SessionSerializer
from annotate.accounts.services import register
from annotate.accounts.views import SecretLinkView, SessionOnlyView, session_of
from annotate.config.api import ErrorSerializer, validated
from annotate.projects import members
from annotate.projects.access import ADMIN, REVIEWER, get_project, get_row
from annotate.projects.models import Invitation, Member, Role


class WithRoleSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Role.choices)


class MemberSerializer(WithRoleSerializer):
    id = serializers.IntegerField()
    user = serializers.IntegerField(source="user_id")
    username = serializers.CharField(source="user.username")


class InvitationSerializer(WithRoleSerializer):
    id = serializers.IntegerField()
    project = serializers.IntegerField(source="project_id")
    project_name = serializers.CharField(source="project.name")
    expires_at = serializers.DateTimeField()


class JoinSerializer(serializers.Serializer[Any]):
    account = LoginSerializer(required=False, help_text="To make, for one who is not logged in.")


class MemberList(APIView):
    @extend_schema(responses=MemberSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        found = get_project(request, pk, needs=REVIEWER).members.select_related("user")
        return Response(MemberSerializer(found.order_by("pk"), many=True).data)


class MemberDetail(APIView):
    @extend_schema(request=WithRoleSerializer, responses=MemberSerializer)
    def put(self, request: Request, pk: int) -> Response:
        member = get_row(request, Member, pk, needs=ADMIN, even_archived=True)
        members.set_role(member, **validated(WithRoleSerializer, request.data))
        return Response(MemberSerializer(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove a person from the project. Their work stays."""
        members.remove(get_row(request, Member, pk, needs=ADMIN, even_archived=True))
        return Response(status=204)


class MemberReset(SessionOnlyView):
    @extend_schema(request=None, responses={201: SecretSerializer, 403: ErrorSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """The secret of a link, /reset/SECRET, at which the person sets a new password."""
        member = get_row(request, Member, pk, needs=ADMIN, even_archived=True)
        return Response({"secret": members.start_reset(member, by=user_of(request))}, status=201)


class InvitationList(APIView):
    @extend_schema(responses=InvitationSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        found = members.open_invitations().filter(project=get_project(request, pk, needs=ADMIN))
        found = found.select_related("project").order_by("pk")
        return Response(InvitationSerializer(found, many=True).data)

    @extend_schema(request=WithRoleSerializer, responses={201: SecretSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """The secret of a link, /join/SECRET, that is good for one person and seven days."""
        project = get_project(request, pk, needs=ADMIN)
        form = validated(WithRoleSerializer, request.data)
        return Response(
            {"secret": members.invite(project, by=user_of(request), **form)}, status=201
        )


class InvitationDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        get_row(request, Invitation, pk, needs=ADMIN, even_archived=True).delete()
        return Response(status=204)


class Join(SecretLinkView):
    @extend_schema(responses={200: InvitationSerializer, 400: ErrorSerializer})
    def get(self, request: Request, secret: str) -> Response:
        return Response(InvitationSerializer(members.find_invitation(secret)).data)

    @extend_schema(
        request=JoinSerializer,
        responses={200: SessionSerializer, 400: ErrorSerializer, 409: ErrorSerializer},
    )
    def post(self, request: Request, secret: str) -> Response:
        """Join the project, with a new account or as the person who is logged in."""
        invitation = members.find_invitation(secret)
        account = validated(JoinSerializer, request.data).get("account")
        if not (account or request.user.is_authenticated):
            self.permission_denied(request)
        with transaction.atomic():
            user = register(**account) if account else user_of(request)
            members.accept(invitation, user)
        login(request, user)
        return session_of(request)


urlpatterns = [
    path("projects/<int:pk>/members/", MemberList.as_view()),
    path("members/<int:pk>/", MemberDetail.as_view()),
    path("members/<int:pk>/reset/", MemberReset.as_view()),
    path("projects/<int:pk>/invitations/", InvitationList.as_view()),
    path("invitations/<int:pk>/", InvitationDetail.as_view()),
    path("join/<str:secret>/", Join.as_view()),
]
