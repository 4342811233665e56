import gc
import os
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "annotate.config.settings"
# A re-parse makes many small products, between which NumPy's other threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
application = get_wsgi_application()

# The modules live as long as the server. Unless they are frozen, every few re-parses of a long tree
# wait for the collector to go through them all.
import_module(settings.ROOT_URLCONF)
gc.freeze()
