# Small talk and everything that is not for Tutee, above all what only looks like a lesson.
# Model-written.
rules:
  feeling: |
    great|fun|cool|nice|awesome|amazing|funny|hilarious|weird|strange|boring|annoying|stupid|silly|useless|terrible|awful|slow|fast|hard|easy|difficult|confusing|interesting|impressive|cute|beautiful|lovely|ugly|gross|creepy|scary|sad|crazy|ridiculous|fine|good|bad|brilliant|pointless|helpful|exciting|frustrating|unfair|expensive|important|urgent|blurry|dark|embarrassing|neat|wild|delicious|addictive|odd|fake|unclear|unacceptable|irrelevant|ideal|impossible|obvious|normal|new to me
  very: so|very|really|pretty|kind of|a bit|too|not|quite|kinda|super|getting|actually|not very|||||
  mood: tired|hungry|bored|happy|sad|busy|late|sick|back|here|home|sleepy|excited|cold|new here|at work|on the bus|stressed|ready|sorry|lost in town|on holiday|broke|thirsty|angry|fine|good|ok
  abstract: |
    waste of time|good question|great idea|bad idea|joke|test|mess|problem|shame|pity|surprise|long story|lot of work|nightmare|relief|good point|beautiful day|nice day|lot|bit much|good start|secret|disaster|miracle|pleasure|big deal|scam|emergency|lie|coincidence|long day|pain|fun game|cool app|challenge|bummer|tough one|good one|hard one|new record|nice <photo>|bad <photo>|deal|start|fact of life|matter of time
  person: my (mum|mom|dad|wife|husband|boss|sister|brother|friend|son|daughter|doctor|neighbour|landlord|teacher|grandma|dentist)|<Madeup>
  town: London|Paris|Tokyo|New York|Berlin|Chicago|Spain|Canada|India|Brazil|Sydney|Rome|Texas|the airport|the station|downtown|Mexico|Boston|Italy|Kenya
  when: today|tomorrow|tonight|yesterday|next week|on monday|this weekend|at <digit> pm|at <digit>:30|in <digit> minutes|right now|last month|on friday|this year|in march|every morning
  service: account|card|bank balance|order|flight|booking|password|pin|bill|rent|salary|credit score|insurance|subscription|wifi|internet|alarm|calendar|playlist|shopping list|to do list|reservation|appointment|taxes|loan|visa|luggage|mileage|email|location|package|savings|schedule|meeting|payment|vacation days|interest rate|tire pressure|spending limit|reminders|transactions
  topic: |
    love|life|gravity|inflation|bitcoin|democracy|the weather|the news|the time|the date|the traffic|football|politics|history|maths|music|the stock market|climate change|artificial intelligence|the meaning of life|the exchange rate|the score|the capital of <town>|the population of <town>|<digit> plus <digit>|<digit><digit> times <digit>|the square root of <digit><digit>|the best (film|restaurant|phone|way to sleep)|the time zone in <town>|a mortgage|a black hole|the tallest mountain|the speed of light
  chore: |
    (set|cancel|change|snooze|start|stop) (an alarm|a timer|my alarm|the timer|a reminder) (for |)<when>|(book|reserve|find|cancel|get) (me |)a (table|flight|hotel|taxi|room|rental car|ride|ticket) (in <town>|to <town>|for <when>|for two|)
    (play|pause|skip|shuffle|resume) (some music|the next song|my playlist|some jazz|this song|the radio|a podcast|this track)|turn (on|off|up|down) the (lights|volume|heating|tv|<noun>)
    (call|text|email|message|phone|pay|tell) <person>(| <when>| that i'm <mood>| back)|(order|buy|get me|reorder) (a|some|more|a new) (<noun>|<mass>)(| online| from the shop| for <when>)
    (add|put) (<mass>|<noun>+s|a <noun>|laundry|a meeting) (to|on) my (shopping list|list|calendar|cart|to do list)|(remove|delete|take|cross) (<mass>|<noun>+s|the meeting|that event|dinner) (from|off) my (shopping list|calendar|to do list|order)
    (check|update|freeze|reset|close|open|cancel|change|renew|increase|pay|block|track|report|confirm|read|share|delete|show me|list) my <service>|remind me to (buy <mass>|call <person>|pay my <service>|take out the bins|clean the <noun>)(| <when>)
    (tell me|give me|say|write|write me|sing|send me) (a joke|a story|a poem|a song|a fun fact|something funny|an essay|a riddle|a recipe for <mass>|some advice|directions to <town>|the news|a quote|some python code)
    (translate|spell|define|pronounce) (<noun>|this sentence|the word <madeup>|hello)(| (in|into) (french|spanish|german))|(convert|transfer|send|move) <digit>00 (dollars|euros|grams|miles) (to|into) (pounds|savings|ounces|<person>)
    (flip a coin|roll a die|roll the dice|pick a number|pick a card|speak (slower|faster|louder|french|up)|talk (slower|faster)|change your (voice|name|accent|language)|whisper|connect to my phone|go back to factory settings|make me a sandwich|do my homework|find my (phone|keys|way home)|open the pod bay doors|take me to <town>)
    show me (the weather|the news|the way to <town>|the money|some love|flights to <town>|restaurants near me|recipes with <mass>|how to (cook|fix|clean) a <noun>|what's on <when>)
intents:
  other.greeting:
    samples: 160
    says: |
      (hi|hello|hey|heya|hiya|yo|howdy|good morning|good evening|good afternoon|morning|greetings|hola|hey hey|hii|heyyy|helo|sup|hallo|bonjour|aloha|👋|evening|ahoy|hi again|hello again)(||| there| tutee| bot| friend| everyone| little robot)
      (hi|hey|heyy|heyyy|hello|hiii|yo) (👋|🙂|😊)
      (anyone there|are you there|is anybody here|you awake|nice to meet you|i'm back|long time no see|is this thing on|knock knock|testing testing|test|ping)
      (test|test|test|testing|test <digit>|just a test|test message|test <photo>)
  other.thanks:
    samples: 110
    says: |
      (ok |great |cool |||)(thanks|thank you|thx|ty|cheers|many thanks|thanks a lot|thank you so much|much appreciated|ta|thank u|i appreciate it|gracias|merci|🙏|tysm|i'm grateful|you've been a great help)(||| tutee| for the help| for that| for your time| mate| anyway)
  other.goodbye:
    samples: 100
    says: |
      (ok |thanks |||)(bye|goodbye|bye bye|see you|see ya|cya|good night|night|gotta go|talk later|ttyl|take care|i'm off|farewell|adios|ciao|catch you later|have a nice day|brb|i have to go|peace|it was nice talking to you|signing off|gn)(|||| for now| tomorrow| later| tutee)
  other.okay:
    samples: 190
    says: |
      (ok|okay|k|kk|alright|i see|got it|fine|cool|nice|great|wow|lol|haha|hahaha|lmao|hmm|hm|oh|ah|oops|meh|ugh|omg|interesting|awesome|whatever|fair enough|makes sense|no problem|no worries|never heard of it|wait|hold on|one sec|one sec|one second|one moment|one minute|1 sec|just a sec|hang on|gimme a sec|just a moment|sorry|my bad|yay|damn|wtf|whoa|aww|oh well|oh no|oh dear|sweet|neat|good|noted|understood|you're welcome|please|really|seriously|not bad|no kidding|well|so|um|anyway|good luck|congrats|happy birthday|bless you|excuse me|yikes|phew)
      (one|1|just a|wait a|give me a) (sec|second|moment|minute|min|mo)
      (😂|🤣|😊|🙂|😀|😍|❤️|🤔|😮|😢|😡|🎉|🔥|😎|🙄|😴|🤖|...|???|!!|.|:)|:(|xD)
  other.self:
    samples: 230
    says: |
      (how are <you>|how's it going|how are you doing|what's up|how do you do|how was your day|how have you been|you ok|how's life|how do you feel)(|| today| buddy)
      (who|what) (are <you>|made you|built you|created you|is your (name|job|purpose|age|boss|favourite (colour|food|film|animal|<noun>))|do you do for fun|should i call you|are your hobbies|do you work for)
      (are <you>|r u|is this) (a bot|a robot|a real person|human|an ai|alive|real|a person|chatgpt|smart|married|happy|listening|a boy or a girl)
      (do <you>|can you) (like|love|eat|have|want|own|dream of) (<noun>+s|<mass>|me|pets|music|feelings|friends|a family)
      (how old are you|where are you from|where do you live|when were you born|tell me about yourself|what languages do you speak|do you sleep|can you think|can you hear me)
  other.remark:
    samples: 1130
    says: |
      <it_is> <very> <feeling>
      <it_is> <very> <feeling>(| isn't it| to be honest| i think| though)
      (<it_is>|<it_is>|what|such|that was|it's been|this is not) a <abstract>
      (you are|you're|ur|you seem|you sound|you look) (<very> <feeling>|so smart|a genius|an idiot|a good bot|the best|the worst|my friend|learning fast|a quick learner|dumb|no help)
      (i am|i'm|im|i feel|feeling) <very> <mood>(|| <when>)
      (i am|i'm) (a (teacher|student|nurse|gardener|beginner|bit lost)|<digit><digit> years old|from <town>|in <town>|going to (bed|<town>|the shop)|just (looking|testing|kidding)|making dinner|watching tv)
      (my name is|call me|you can call me|i'm|i go by|please address me as|i'll call you|refer to me as|the name is|people know me as|your name is|i want to name you) <Madeup>
      (it's|it is|its) (raining|snowing|sunny|cold|hot|late|monday|friday|my birthday|time for (lunch|bed)|<digit> o'clock|freezing|dark|been a while|not working|up to you|my fault|your turn|over|nothing|ok|complicated|me|me again|too early|lunchtime|almost christmas)(|| today| outside| here| again)
      (this is|that's|that is|it's) (taking (forever|too long|ages)|not working|going well|what i (thought|wanted|needed|said)|how it goes|why i asked|my first time(| here)|for (a school project|work|my kids|you)|all i have|the best (app|thing ever|day ever)|harder than i thought|driving me (mad|crazy)|none of your business|life|the spirit|the point|the problem|news to me|good to know|enough about me|so you|between us|where i live)
      (i (love|like|hate|miss|prefer|enjoy|can't stand|don't like|need|want|could use|ran out of|am allergic to)) (<noun>+s|<mass>|you|this|that|it|mondays|this (app|game|bot|<photo>)|a (break|nap|holiday|drink|new <noun>|hug))
      (<noun>+s|<mass>|mondays|people) (are|is) <very> <feeling>
      <noun>+s (are|go|come|belong|live) (for (drinking|cooking|work|kids)|<place>|from (<town>|the shop|<Madeup>)|made of <mass>)
      (please |)(don't|do not|never|no need to|let's not) (merge <noun> and <noun>|(forget|delete|remove|rename|change) (the <noun>|<noun>+s|it|that|anything|this <photo>)|undo (that|anything)|share this)
      (i used to think|<person> thinks|i wish|someone told me) (this|it|that) (was|is) a <noun>(| but i don't| but i doubt it)
      (<it_is>|<it_is>) (a (present|gift|souvenir) from <person>|a surprise|a secret|upside down|out of focus|the thing (you|we) (drink from|sit on|cut with)|just like a <noun> but (bigger|smaller|different))
      (here comes|there goes|i'm waiting for|i missed) my (bus|train|lift|boss|taxi|dinner)|the (dog|baby|phone|kettle|doorbell|wifi) is (barking|crying|ringing|boiling|rubbish|down)|my (knees|eyes|back) (hurt|aren't what they were)
      (let me ask <person>|<person> set this up for me|let's do (fruit|birds|tools|something else) next|here's a new one|what a beauty|aren't they lovely|dinner time|that was a long (shift|walk|day)|wrong chat|<person> gave it to me|no more <noun>+s for now|i already told you|gtg)
      (let me|let me|i'll|i will|i'm going to|i want to|time to|now i) (quiz|test|teach) you(|| now| later| again)
      (let me|let me|can i|my turn to|i'd like to) (quiz|quiz|test) you(|| now| on <noun>+s)
      i have (an exam|a driving test|a piano lesson) <when>|(i have|here's) a (quiz|test|lesson) for you
      (i'd like to|i want to|let me|i'm going to) teach you (some (birds|things|plants|stuff)|the <noun>+s in my (garden|kitchen)|a few things)
      (i (lost|broke|dropped|sold|forgot|can't find|left|need to (fix|clean|buy|replace))) (my|the|a) (<noun>|<service>)(|| <when>| <place>)
      (i (had|ate|cooked|made|ordered)) (<mass>|a <noun>|<noun>+s) for (lunch|breakfast|dinner)
      (my|the|our) (<noun>|<service>|head|back|phone|battery) (is|was|got|has been|keeps getting|seems) (broken|stolen|lost|late|declined|dead|blocked|missing|damaged|not working|expired|wrong|too (high|low)|due <when>|killing me|locked|empty)
      <person> (is|was) (<mood>|coming <when>|in <town>|a (nurse|pain|genius)|calling)
      (nice|cute|great|lovely|cool|bad|terrible|beautiful|blurry|good) (<photo>|weather|day|work|app|question|idea|stuff|times|vibes|grief|point)(|| huh| isn't it)
      (i took (this|that|it)|i was there|we went there|this was taken|took this) (<when>|in <town>|on holiday|with my phone)
      (sorry (about|for) the (bad light|blur|delay|mess)|here's the thing|there is a problem|i have a question|here we go|let's go|let me think|give me a second|that reminds me|just kidding|good for you|same old same old|long day at work|so much to do|what a day|the weather is <feeling>|life is <feeling>|time flies|shut up|you suck|go away|i'll be right back|i will send more later|let me find one|look at this|check this out|here's a <photo>|new <photo>)
  other.offtopic:
    samples: 1530
    says: |
      <chore>
      <chore>
      <chore>
      (<can_you>|i need to|i want to|i'd like to|help me|how do i|is it possible to|don't forget to|i have to|let's) <chore>
      (<can_you>|i need to|i want to|go ahead and|you should|i need you to) <chore>
      (<what_is>|tell me|do you know|explain|i want to know|look up|google|any news on) <topic>(|| <when>)
      (<what_is>|where is|when is|how much is|tell me|what happened to|why is there a hold on|i need|i forgot|what's the status of|give me|is there a fee on|info on|i have a question about|help with) my <service>(|| <when>)
      (is it|will it be|is it going to be) (raining|sunny|cold|hot|busy|open|safe to travel|a holiday|monday|late|worth it|too late|time to go|far)(| <when>| in <town>)
      is (my <service>|the (shop|bank|road|restaurant|train)|<town>|<person>|there traffic) (open|ready|late|due|safe|nice|on time|closed|confirmed|any good|far|busy)(| <when>)
      (what time|what day|what year|how late|how cold|how far) is it(| in <town>| <when>| to <town>)
      how (do i|do you|can i|to|should i|long does it take to|often should i) (make|cook|boil|clean|fix|grow|store|draw|change|install|spell|say|get rid of|water|sharpen|jump start) (a <noun>|<mass>|<noun>+s|my <noun>)(|| in french| at home| properly)
      how (many|much) (calories|sugar|protein|fat|money|time|days|miles|people|points|gas|teaspoons) (is in|are in|do i have (in|for)|does it take for|did i spend on) (a <noun>|<mass>|<town>|my <service>)
      how (much|big|old|heavy|tall|long|fast|expensive) (is|are|does|can) (a <noun>|<noun>+s|<town>|the moon|<person>)(| cost| get| live| last)
      (where|when) (can i|do i|should i|did i) (buy|find|get|put|sell|park|leave|return|plant) (a <noun>|<mass>|my <noun>|<noun>+s)
      (where is|where's|how do i get to|directions to|how far is|find) (the (nearest|closest) (bank|pharmacy|station|gas station|<noun> shop)|<town>|my (phone|car|order))
      who (is|was|won|invented|wrote|sang|plays|discovered) (the president(| of <town>)|the (game|match|election|world cup)|the <noun>|this song|<Madeup> <Madeup>|hamlet|the richest man)
      why (is|are|do|does|did|was|can't) (the sky blue|<noun>+s so expensive|cats purr|my <service> (declined|late|blocked)|people lie|i sleep|it rain|the <noun> stop working)
      (can i|should i|do i need to|am i allowed to|may i) (use|bring|swap|freeze|replace|take|buy|substitute) (<mass>|a <noun>|my <service>) (instead of <mass>|on the plane|in <town>|for <mass>|<when>)
      (what|which) (song|film|movie|team|restaurant|phone|bank|card|day|way|plug|oil|shots|language|book|gas) (is (best|playing|better|cheapest)|should i (use|watch|get|take|pick)|do i need)(| <when>| in <town>)
      (recommend|suggest|i need|any ideas for|what's a good|give me) (a |)(film|book|restaurant|recipe|gift|name for my <noun>|place to eat|dinner idea|workout|hotel)(| in <town>| for <when>)
      (do i have|have i got|did i get|are there|is there) (any |)(meetings|messages|plans|mail|<mass> on my list|flights|delays|money left|reminders)(| <when>)
      (what does|what's the meaning of|definition of|another word for|how do you spell) (<madeup>|irony|serendipity|apr|<noun>)(| mean)
      (weather|news|traffic|time|directions|volume|timer|alarm|recipe|balance|calendar|flight status|exchange rate|next song|music|jokes|lottery numbers|stock prices) (<when>|in <town>|please|update|report|up|check|info)
      (<town>|<person>|the (government|team|economy|meeting|film|match|market)) (is|was|has|will be|won|lost) (<feeling>|<when>|cancelled|a <abstract>|in trouble|again|over)
      (teach me|can you teach me|i want to learn|help me learn) (french|spanish|German|Italian|japanese|maths|physics|to (code|cook|drive|dance|swim)|how to (play (chess|the guitar)|make <mass>|fix a <noun>))
      (remind me (to (call|text|meet|pick up) <person>|to (water|feed|return) the <noun>|about (my <service>|the meeting))|set a reminder to (buy <mass>|call <person>)|what are my reminders)(| <when>)|(what's|what is|how is|check|how do i improve) my credit (score|rating)|what was the score (in|of) the (game|match)
      (speak|learn|practise|switch to|use) (french|welsh|klingon|hindi|swahili|english|dutch)|(lock|unlock|open|close|shut|secure|start|clean|dim|mute|restart|redeem|activate|apply for|report|schedule|wash|charge) (the |my ||)(doors|lights|windows|car|garage|<service>|points|<noun>)
      (book|reserve|hold|put) (a |)(room|table|seat|<digit> seats) (for <digit> |)(under|in) (the name |my name )(<Madeup>|<person>)
      (what is|what's|whats) <digit><digit> (times|plus|minus|divided by) <digit>|what is <digit> times <digit>|is it (ripe|ready|old|new|expensive|rare|big|real)|what's the difference between a <noun> and a <noun>|is a <noun> the same as a <noun>
      (asdf|qwer|sdfg|jkl|zxcv|hjk|fgh|xzq|kjh|wqx|pfft|zzz|aaaa|ghgh)(|gh|jkl|ty|df|kj|vbn|xx|qw)(|| (sdf|lkj|qwe|fff))
      (http://|https://|www.)example.(com|org)(|/<madeup>)
