-- Bots serve players in turn, so the games that wait for one are indexed by player.
ALTER TABLE "live_games" ADD COLUMN "bot_opponent_id" UUID;

UPDATE "live_games" SET "bot_opponent_id" = "seats"."player_id"
FROM "seats" JOIN "players" ON "players"."id" = "seats"."player_id"
WHERE "seats"."game_id" = "live_games"."game_id" AND NOT "players"."bot" AND "bot_due_at" IS NOT NULL;

DROP INDEX "live_games_bot_due_at_idx";
CREATE INDEX "live_games_bot_opponent_id_bot_due_at_idx" ON "live_games"("bot_opponent_id", "bot_due_at") WHERE (bot_due_at IS NOT NULL);
