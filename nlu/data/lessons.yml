# Asking to be taught, and what only sounds like it. Model-written.
rules:
  subject: "[<plural>]|[<plural>]|[<plural>]|(the|my|these|some) [<plural>]|[<noun>]|[<mass>]|[<madeup>]|[<madeup>-<noun>]|[<noun>+s<digit><digit>]|the [<noun>+s] (gallery|collection)"
  classes: "[<noun>], [<noun>](,|) and [<phrase>]|[<phrase>] and [<noun>]|[<plural>] and [<plural>]|[<noun>], [<phrase>], [<noun>](,| and) [<noun>]|[<noun>+s], [<noun>+s] and [<noun>+s]"
  session: lesson|lesson|lesson|quiz|test
  practise: review|review|revise|practise|practice|study|do my reviews
  nudges: reminders|reminders|reminders|review reminders|lesson reminders|notifications|nudges
intents:
  lesson:
    samples: 260
    says: |
      (<can_you> ||)(teach me|teach me|teach me something|teach me back|tutor me|train me|give me a lesson|start a (new |)lesson|teach me what you know)
      (<can_you> ||)(teach me|teach me|teach me about|teach me to (recognise|identify|name|spot)|train me on|give me a lesson (on|about|in)|help me (learn|study|memorise)) (<subject>|<subject>|<classes>)
      (<can_you> ||)teach me (<classes>|<subject>)
      (teach me|teach me|help me|show me how|teach me how|i want to learn|i want to learn how) to (tell (<subject>|<classes>) apart|tell apart <classes>|tell [<plural>] from [<plural>]|distinguish <classes>)
      (i want to|i'd like to|let me|can i) (learn|study|learn about|learn to identify) <subject>|teach me the difference between <classes>
      (lesson|new lesson|another lesson|lesson time|your turn to teach(| me)|you teach me|(you |)be (my|the) (teacher|coach|tutor)|i want to learn(| something)|(i want|i'd like|let's have|let's start|can i have) a lesson(| on <subject>))
  lesson.quiz:
    samples: 150
    says: |
      (<can_you> ||)(quiz me|quiz me|quiz me|test me|drill me|examine me|give me a (quick |)(quiz|test))(|| again| now)
      (<can_you> ||)(quiz me|quiz me|test me|drill me|give me a quiz|test my memory|start a quiz) (on|on|about|with) (<subject>|<subject>|<subject>|<classes>|(what|everything) (you know|i taught you)|all of them)
      (i want|i'd like|let me take|i'm ready for|can i take) (a|another) quiz(| on <subject>)|(check|see|test) ((what|how much) i (know|remember)|(if|whether) i (know|can recognise) <subject>)|your turn to (quiz|test) me|another quiz|start a quiz
  lesson.review:
    samples: 70
    says: |
      (let's |i want to |time to |can i |help me ||)(review|review|revise|practise|do my reviews|start (my|the|a) review|review what's due|go (over|through) (what i learned|what is due|the due ones)|refresh my memory|brush up|review my lessons)(|| now)
  lesson.resume:
    samples: 50
    says: |
      (let's |<can_you> |i want to ||)((resume|continue|carry on with|go on with|get back to|keep going with|go back to|finish|unpause) (the|my|our) <session>|resume|resume lesson|(pick up|continue) where (we|i) left off)
  lesson.pause:
    samples: 60
    says: |
      (let's |<can_you> |can we ||)((pause|pause|suspend|take a break from) (the|my|this) <session>|pause|pause lesson|take a break|(put|keep) (the|my) <session> (on hold|aside|for later)|(finish|continue|save) (the|this) <session> (later|tomorrow))
  lesson.drop:
    samples: 60
    says: |
      (let's |<can_you> |i want to ||)(drop|drop|abandon|discard|quit|cancel|end|throw away) (the |my |this |the paused |)<session>
      (i give up on|forget|delete|i'm done with|get rid of) (the|my|this) (lesson|quiz)
  progress:
    samples: 200
    says: |
      how (am i doing|am i doing|am i getting on|did i do|have i been doing|well did i do|good am i)(||| so far| (in|on) (the|my) <session>| with <subject>)
      (what's|what is|what was|whats|show me|tell me|show|check|can i see) my (score|score|scores|progress|progress|results|<session> (score|result)|latest score|stats|grade|review schedule)
      (my score|my progress|progress|my results|am i (improving|learning|making progress)|did i pass|what did i score|how many did i get (right|wrong)|what have i (learned|mastered)|(what|which names|which ones) do i (mix up|get wrong|struggle with|need to practise)|how far (have i got|along am i)|how much do i remember)
      how (did|was) (my|the) <session> go|how well (do i know|have i learned|do i remember) <subject>|how am i doing
      (what's due|what is due for review|(when is|when's) (my|the) next (review|lesson)|is (there |)anything (due|to review)|what should i (review|revise)|do i have (any |)reviews(| due)|when should i <practise>)
  remind.on:
    samples: 90
    says: |
      (<can_you> ||)(remind|remind|remind|nudge|notify|message) me (to <practise>|to <practise>|when (it's time to <practise>|something is due|reviews are due)|(about|of) my (reviews|lessons))(||| every day)
      (make sure i|help me remember to|don't let me forget to|tell me when i need to) <practise>
      (<can_you> ||)((turn on|enable|start|send me|i want) <nudges>|<nudges> on|turn <nudges> (back |)on)
  remind.off:
    samples: 90
    says: |
      (please |can you ||)(stop reminding me|stop reminding me|don't remind me|do not remind me|no need to remind me|stop (nudging|notifying) me)(|| any more| to <practise>| about (reviews|lessons))
      (please ||)((turn off|disable|stop|stop sending|mute|no|no more|i don't want|don't send me) (the ||)<nudges>|<nudges> off|turn (the |)<nudges> off)
