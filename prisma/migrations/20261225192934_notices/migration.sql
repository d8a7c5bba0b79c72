-- AlterTable
ALTER TABLE "feed_items" ADD COLUMN     "own_action" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "deliveries" ADD COLUMN     "topic" TEXT;

-- CreateTable
CREATE TABLE "notice_preferences" (
    "player_id" UUID NOT NULL,
    "chosen" JSON NOT NULL,

    CONSTRAINT "notice_preferences_pkey" PRIMARY KEY ("player_id")
);

-- CreateTable
CREATE TABLE "notices" (
    "player_id" UUID NOT NULL,
    "channel" TEXT NOT NULL,
    "game_id" UUID NOT NULL,
    "type" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "version" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3),

    CONSTRAINT "notices_pkey" PRIMARY KEY ("player_id","channel","game_id","type")
);

-- CreateTable
CREATE TABLE "emails" (
    "player_id" UUID NOT NULL,
    "address" TEXT NOT NULL,
    "address_key" TEXT NOT NULL,
    "bounced" BOOLEAN NOT NULL DEFAULT false,
    "unsubscribe_key" TEXT NOT NULL,
    "notified_at" TIMESTAMPTZ(3),

    CONSTRAINT "emails_pkey" PRIMARY KEY ("player_id")
);

-- CreateTable
CREATE TABLE "codes" (
    "id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "purpose" TEXT NOT NULL,
    "hash" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "address" TEXT,
    "bounced" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "codes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "code_requests" (
    "id" UUID NOT NULL,
    "counter" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "code_requests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reset_requests" (
    "id" UUID NOT NULL,
    "login" TEXT NOT NULL,

    CONSTRAINT "reset_requests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "push_subscriptions" (
    "id" UUID NOT NULL,
    "player_id" UUID NOT NULL,
    "token_id" UUID NOT NULL,
    "endpoint" TEXT NOT NULL,
    "p256dh" TEXT NOT NULL,
    "auth" TEXT NOT NULL,
    "label" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "push_subscriptions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "vapid_keys" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "public_key" TEXT NOT NULL,
    "private_key" TEXT NOT NULL,

    CONSTRAINT "vapid_keys_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "notices_due_at_idx" ON "notices"("due_at") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "emails_unsubscribe_key_key" ON "emails"("unsubscribe_key");

-- CreateIndex
CREATE INDEX "emails_address_key_idx" ON "emails"("address_key");

-- CreateIndex
CREATE UNIQUE INDEX "codes_hash_key" ON "codes"("hash");

-- CreateIndex
CREATE INDEX "codes_player_id_idx" ON "codes"("player_id");

-- CreateIndex
CREATE INDEX "codes_expires_at_idx" ON "codes"("expires_at");

-- CreateIndex
CREATE INDEX "code_requests_counter_at_idx" ON "code_requests"("counter", "at");

-- CreateIndex
CREATE INDEX "code_requests_at_idx" ON "code_requests"("at");

-- CreateIndex
CREATE INDEX "push_subscriptions_player_id_id_idx" ON "push_subscriptions"("player_id", "id");

-- CreateIndex
CREATE INDEX "push_subscriptions_token_id_idx" ON "push_subscriptions"("token_id");

-- AddForeignKey
ALTER TABLE "push_subscriptions" ADD CONSTRAINT "push_subscriptions_token_id_fkey" FOREIGN KEY ("token_id") REFERENCES "tokens"("id") ON DELETE CASCADE ON UPDATE CASCADE;
