# /etc/patroni/config.yml, the same on all three hosts. Addresses and passwords are in patroni.env.
# docs/hosting/failover.md explains the set-up.
scope: flotilla

bootstrap:
  # Read once, when the cluster is created. Change these later with `patronictl edit-config`.
  dcs:
    # A silent primary is replaced after `ttl` seconds. Recent Patronis allow no less than 20.
    ttl: 20
    loop_wait: 1
    retry_timeout: 6
    # A commit waits for a standby, and only that standby may be promoted.
    synchronous_mode: true
    # With no standby, commits wait rather than go ahead on one copy.
    synchronous_mode_strict: true
    # Replace a crashed primary. Restarted, it would show commits that no standby has.
    primary_start_timeout: 0
    postgresql:
      # A former primary drops what it never replicated, and comes back as a standby.
      use_pg_rewind: true
      parameters:
        synchronous_commit: 'on'
        # Commits stall for this long when the synchronous standby goes silent.
        wal_sender_timeout: 10s
        wal_receiver_timeout: 10s
        # No commit is confirmed after a promotion until the other standby has reconnected.
        wal_retrieve_retry_interval: 200ms
        # Enough for a former primary to catch up, but no dead standby can fill the disk.
        wal_keep_size: 512MB
        max_slot_wal_keep_size: 4GB
  initdb:
    - encoding: UTF8
    - locale: C.UTF-8
    - data-checksums

postgresql:
  parameters:
    unix_socket_directories: ''
  # `samenet` is any network that the host is directly on. Add a line for nodes elsewhere.
  pg_hba:
    - host all all samenet scram-sha-256
    - host replication replicator samenet scram-sha-256
  authentication:
    superuser:
      username: postgres
    replication:
      username: replicator
