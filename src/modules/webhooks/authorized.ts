/** Of a row of `webhooks`, at the instant `now`: one that an app made for a player ends with its last token. */
export const authorizedAt = (now: string): string => `(authorization_id IS NULL OR EXISTS (
  SELECT FROM tokens WHERE tokens.player_id = webhooks.player_id
    AND tokens.authorization_id = webhooks.authorization_id AND expires_at > ${now}))`;
