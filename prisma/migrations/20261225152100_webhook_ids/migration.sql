-- Any item that is in a feed already may have been sent with a short id, and must keep it.
ALTER TABLE "webhooks" ADD COLUMN "short_ids_up_to" BIGINT NOT NULL DEFAULT 0;

UPDATE "webhooks" SET "short_ids_up_to" = "feeds"."position"
FROM "feeds" WHERE "feeds"."player_id" = "webhooks"."player_id";
