-- Leases move from webhooks to destinations, which any channel can deliver to.
CREATE TABLE "destinations" (
    "id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "channel" TEXT NOT NULL,
    "leased_until" TIMESTAMPTZ(3) NOT NULL,
    "lease_id" UUID,
    "slow" BOOLEAN NOT NULL DEFAULT false,
    "disabled_at" TIMESTAMPTZ(3),

    CONSTRAINT "destinations_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "destinations_player_id_idx" ON "destinations"("player_id");

INSERT INTO "destinations"
SELECT "id", "player_id", 'webhook', "leased_until", "lease_id", "slow", "disabled_at" FROM "webhooks";

-- The fan-out keeps one position for all of a player's webhooks. It starts at the hindmost.
CREATE TABLE "feed_subscriptions" (
    "player_id" UUID NOT NULL,
    "consumer" TEXT NOT NULL,
    "position" BIGINT NOT NULL,

    CONSTRAINT "feed_subscriptions_pkey" PRIMARY KEY ("player_id","consumer")
);

INSERT INTO "feed_subscriptions"
SELECT "player_id", 'webhook', min("position") FROM "webhooks" WHERE "disabled_at" IS NULL GROUP BY "player_id";

ALTER TABLE "webhooks" DROP COLUMN "leased_until", DROP COLUMN "lease_id", DROP COLUMN "slow", DROP COLUMN "disabled_at";
ALTER TABLE "webhooks" ADD CONSTRAINT "webhooks_id_fkey" FOREIGN KEY ("id") REFERENCES "destinations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "deliveries" DROP CONSTRAINT "deliveries_webhook_id_fkey";
ALTER TABLE "deliveries" RENAME COLUMN "webhook_id" TO "destination_id";
ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_destination_id_fkey" FOREIGN KEY ("destination_id") REFERENCES "destinations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "reactions" (
    "name" TEXT NOT NULL,
    "game_id" UUID NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "reactions_pkey" PRIMARY KEY ("name","game_id")
);
CREATE INDEX "reactions_due_at_idx" ON "reactions"("due_at");
