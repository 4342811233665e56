from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotate.articles.schemas import RelationSerializer
from inference.discourse.relations import RELATIONS


class RelationList(APIView):
    @extend_schema(responses=RelationSerializer(many=True))
    def get(self, request: Request) -> Response:
        """MCDTB's 15 relations."""
        return Response([{"name": name, **facts._asdict()} for name, facts in RELATIONS.items()])
