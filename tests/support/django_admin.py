"""Serves Django's admin on loopback, with its database in the given folder.

Prints its port. The user `admin` has the password `sesame`.
"""
import os
import sys
from wsgiref.simple_server import WSGIRequestHandler, make_server

import django
from django.conf import settings
from django.contrib import admin
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.urls import path

CONTRIB = 'django.contrib.'

settings.configure(
    SECRET_KEY='only for tests',
    ALLOWED_HOSTS=['127.0.0.1'],
    ROOT_URLCONF=__name__,
    STATIC_URL='/static/',
    PASSWORD_HASHERS=[CONTRIB + 'auth.hashers.MD5PasswordHasher'],
    DATABASES={'default': {
        'ENGINE': 'django.db.backends.sqlite3',
        'NAME': os.path.join(sys.argv[1], 'site.db')}},
    INSTALLED_APPS=[CONTRIB + name for name in (
        'admin', 'auth', 'contenttypes', 'sessions', 'messages')],
    MIDDLEWARE=[
        CONTRIB + 'sessions.middleware.SessionMiddleware',
        'django.middleware.csrf.CsrfViewMiddleware',
        CONTRIB + 'auth.middleware.AuthenticationMiddleware',
        CONTRIB + 'messages.middleware.MessageMiddleware'],
    TEMPLATES=[{
        'BACKEND': 'django.template.backends.django.DjangoTemplates',
        'APP_DIRS': True,
        'OPTIONS': {'context_processors': [
            'django.template.context_processors.request',
            CONTRIB + 'auth.context_processors.auth',
            CONTRIB + 'messages.context_processors.messages']}}])
django.setup()
urlpatterns = [path('admin/', admin.site.urls)]


class QuietHandler(WSGIRequestHandler):
    def log_message(self, *_):
        pass


call_command('migrate', verbosity=0)
users = django.contrib.auth.get_user_model().objects
users.create_superuser('admin', 'admin@example.org', 'sesame')
for name in ('ann', 'bob'):
    users.create_user(name, name + '@example.org')

server = make_server('127.0.0.1', 0, get_wsgi_application(),
                     handler_class=QuietHandler)
print(server.server_port, flush=True)
server.serve_forever()
