extends: [recommended-strict]
telemetry: off
rules:
  # A GET of the unsubscribe link only redirects.
  operation-2xx-response: off
