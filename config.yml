# Tutee's defaults. To change one, put it in a file of your own and pass --config FILE.
recipe: default.v1
assistant_id: tutee
language: en

pipeline:
  - name: nlu.components.SentenceReader
  - name: nlu.efforts.components.EffortClassifier
  - name: nlu.efforts.components.EffortTagger
    overrule: true
    smooth: true

policies:
  - name: RulePolicy
    enable_fallback_prediction: false
    # Rules overlap on purpose; the tests check every pair of intent and open question.
    check_for_contradictions: false

tutee:
  # The image learner: default, light or paper.
  preset: default
  # When to ask: a name that `tutee chat --help` lists, or a file from `tutee policy train`.
  # A relative path starts from the folder of your settings file.
  policy: herding
  # How much a question must be worth. Empty means the policy's own value.
  threshold:
  # A folder that holds the preset's model, to use instead of downloading it.
  model_folder:
  # The port of the chat page, on loopback.
  port: 8471
  # Where a study's participants reach your reverse proxy, such as https://example.org/tutee.
  # Empty means that their links lead to this machine only.
  public_url:
  # The loopback port for that proxy. It serves the participants' pages and nothing else.
  # Empty means the one after `port`, given a public_url. 0 takes any free one.
  public_port:
  # Memory for the learners of recent chats. Others are reloaded when they next write.
  cache_megabytes: 200
  # Whether anyone who finds the Telegram bot may use it, without an invite.
  open_to_all: false
  # Whether people on Telegram may let their sentences train the shared language model. Read
  # Telegram's terms first. Serving with it off deletes the sentences that they have given.
  telegram_donations: false
  # The most messages that one Telegram chat, or participant, may send in a minute. 0 means no limit.
  messages_per_minute: 300
  # The most photos, named or not, and the most concepts that one chat may hold.
  max_photos: 20000
  max_concepts: 2000
  # Messages and replies are deleted after this long. 0 keeps them. What was taught stays.
  log_days: 90
  # A server makes a backup this often (0 for never), and deletes those older than backup_days.
  backup_hours: 24
  backup_days: 7
  # Where they go. Empty means `backups` in the data folder.
  backup_folder:
