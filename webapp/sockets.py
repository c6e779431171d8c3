"""The WebSocket routes."""

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from webapp.batches.consumers import BatchConsumer

routes = [
    path("ws/batches/<int:batch_id>/", BatchConsumer.as_asgi(), name="batch_socket"),
    re_path("", WebsocketDenier.as_asgi(), name="unknown_socket"),
]
sockets = CookieMiddleware(URLRouter(routes))
