-- AlterTable
ALTER TABLE "players" ADD COLUMN     "automated" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "tokens" ADD COLUMN     "app_id" UUID,
ADD COLUMN     "authorization_id" UUID,
ADD COLUMN     "feed_from" BIGINT;

-- AlterTable
ALTER TABLE "feed_items" ADD COLUMN     "subject_id" UUID;

-- AlterTable
ALTER TABLE "webhooks" ADD COLUMN     "app_id" UUID,
ADD COLUMN     "authorization_id" UUID;

-- CreateTable
CREATE TABLE "apps" (
    "id" UUID NOT NULL,
    "owner_id" UUID,
    "name" TEXT NOT NULL,
    "website" TEXT,
    "redirect_uris" TEXT[],
    "secret_hash" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "apps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "grants" (
    "id" UUID NOT NULL,
    "app_id" UUID NOT NULL,
    "scopes" TEXT[],
    "request_hash" TEXT NOT NULL,
    "code_hash" TEXT,
    "redirect_uri" TEXT,
    "challenge" TEXT,
    "state" TEXT,
    "player_id" UUID,
    "approved" BOOLEAN,
    "token_id" UUID,
    "polled_at" TIMESTAMPTZ(3),
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "grants_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "apps_owner_id_id_idx" ON "apps"("owner_id", "id");

-- CreateIndex
CREATE UNIQUE INDEX "grants_request_hash_key" ON "grants"("request_hash");

-- CreateIndex
CREATE UNIQUE INDEX "grants_code_hash_key" ON "grants"("code_hash");

-- CreateIndex
CREATE INDEX "grants_app_id_idx" ON "grants"("app_id");

-- CreateIndex
CREATE INDEX "grants_player_id_idx" ON "grants"("player_id");

-- CreateIndex
CREATE INDEX "grants_expires_at_idx" ON "grants"("expires_at");

-- CreateIndex
CREATE INDEX "tokens_app_id_idx" ON "tokens"("app_id") WHERE (app_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "webhooks_app_id_idx" ON "webhooks"("app_id") WHERE (app_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "webhooks_authorization_id_idx" ON "webhooks"("authorization_id") WHERE (authorization_id IS NOT NULL);

-- AddForeignKey
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_app_id_fkey" FOREIGN KEY ("app_id") REFERENCES "apps"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "grants" ADD CONSTRAINT "grants_app_id_fkey" FOREIGN KEY ("app_id") REFERENCES "apps"("id") ON DELETE CASCADE ON UPDATE CASCADE;
