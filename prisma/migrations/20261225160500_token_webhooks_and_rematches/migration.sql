ALTER TABLE "destinations" ADD COLUMN "token_id" UUID;

-- A rematch that never started leaves room for another.
UPDATE "games" SET "rematch_of" = NULL
WHERE "rematch_of" IS NOT NULL AND "finished_at" IS NOT NULL AND NOT EXISTS (
  SELECT FROM "events" WHERE "game_id" = "games"."id" AND "type" = 'game-started');
