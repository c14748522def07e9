# Whole messages. Model-written. Words outside `decl` and `spec` are miscellaneous.
# As in the paper, "you have to" belongs to the declaration that it follows, and a closing remark
# that repeats the name is a declaration too.
rules:
  robot: Tutee|tutee|robot|Robot|robo|bot|buddy|<Madeup>|<Madeup>|<Madeup>|<madeup>
  hello: |
    (hi|Hi|Hi|hey|Hey|hello|Hello|ok|okay|so|good morning|morning|listen|dear|alright)(,||) <robot>(,|,|.|!|)
    (hi|Hi|hey|Hello) <robot>(,|.|)|<robot>(,|,|:|)|(hi|hello|hey|hi there|okay|so|right|listen up|pay attention|hello, how are you|it's easy|well)(,|.|!)
  hi: "<hello> |<hello> |||"
  bye: "||||||||||||(.|,) (that's it|that's all|thanks|thank you|thank you <robot>|got it?|understood?|easy, right?|good luck|and you're done|the end|is that clear?|simple as that)"
  stop: ".|.|,|:|"
  oblige: you (have to|have to|have to|need to|need to|need to|must|must|should|will need to|will have to|will|are going to have to|just have to|simply)|(you'll need to|you've got to|we (need|have) to|it is necessary to|all you have to do is|what you do is|i want you to|you are required to|one must)
  purpose: (to|to|to|to|To|in order to|In order to|if you want to|when you want to|to be able to|if you need to|(when|if|whenever) i (ask|tell) you to|when you are asked to|for you to|to learn to|when you) <goal>|(for|when) <goaling>
  lesson_on: |
    (i will|i'll|i am going to|i'm going to|i want to|let me|i would like to|today i will|now i'll|i'm gonna) (teach|teach|teach|show|tell|explain to) you (how to|how to|how to|to|how you) <goal>
    (this is|here is|here's|This is) (how you|how you|how to|how we|the way to|what you do to) <goal>
    ((today |now |)(we are going to|we will|you will|you are going to|let's|i want you to|you need to|time to|please) learn (how |)to <goal>|(how to|learn to|learn how to|instructions to|steps to|do you know how to) <goal>|(the (steps|procedure|instructions) for|a lesson on|new skill:) <goaling>|to <goal>(,|) (follow these steps|do the following|do this|there are three steps))
  means: |
    means|means|means|means to|means (that |)<oblige>|means <oblige>|means you|is when you|requires (you|that you have) to|is simple, <oblige>|works like this:|goes like this:|is as follows:
  named: |
    (<title>|<title>|"<title>"|the <title>|my <title>) <means>|<title> (means|means|means:|=|is:|is to|is|should|consists of this:|stands for)
    (when|whenever|if|every time) i (say|say|type|write|ask for|tell you) (<title>|<title>|"<title>"|<goal>)(,|,|| <oblige>|, <oblige>)
    ((new|a new|here's a|here is a new|learn this|learn a|create a|make a|add a|define a|save a|remember this|i want a|let's make a|let me teach you a|i'll teach you a new) (routine|routine|routine|skill|command|trick)(:|,| called| called| named|. It's called|. Call it) (<title>|"<title>"|<goal>)(:|:|.|,| that will| where you| -))
    (<title>:|(for|to do|during|in) (the |my |)<title>(:|,|, <oblige>)|(define|learn|remember) <title>(:| as)|(i'll|let me|i want to) teach you (the |my |)<title>(:|.)|by <title> i mean|(this is|here's) (the|my|our) <title> routine(:|.))|routine <title>:
    (<wish> (called|named|that i call) <label>|<wish>(.|,|?) (it's (called|named)|call it|let's call it|the name is|name it) <label>)(.|.|:|,|. Here's how it goes:|. It goes like this:|. The steps are|. In it,|. <oblige>)
    (<label> (goes like this|works like this|is simple|is easy|has (two|three) steps|is a routine|is my new routine)(:|.|,)|(here's|this is) (how|what) <label> (goes|works|means)(:|.)|(save|store|remember|learn) this (as|under) <label>(:|.|,)|(for|on) <label>(,|) (i want you to|you|please|just)|when it's time for <label>(,|)|(the|my) <title> routine (is|is to|goes|should)|<label> (-|->|=))
  label: <title>|<title>|<title>|"<title>"|'<title>'|<goal>
  wish: (i'd like|i want|i need|let's (set up|make|create|add|define)|(can|could) you (learn|remember|save|make)|please (learn|remember|create)|set up|i have|time for) (a (new |little ||)(routine|routine|sequence|skill|habit|procedure|shortcut|game)|something( new|))(|| for me| for you)
  asking: |
    (how (do|can|would|should) i|what do i need to|where (do|can) i|when should i|is it (ok|safe|hard) to|who can help me|how long (does|will) it take to|how much is it to|do i have to|can i) (<goal>|<chore>|<verb> (it|the <item>)|get to <town>|do that)
    (what (should|can) i do(| there)|what (would|will) (happen|it cost|the <topic> be)|what time is it|how long (will it take|until it comes)|what is my <service>|where is (it|the <item>)|will i be charged|what are my options|is that a problem)
  supposing: |
    (if|when|whenever|before|after|once) i (go to <town>|am in <town>|<goal>|<chore>|lose my <service>|want to <goal>|ordered a <noun>)|(if|when) <state>
    (to|in order to) (<goal>|<chore>|get to <town>)|(for|when|while) <goaling>|(in|for|on|about|with|using) (<town>|my <service>|the <item>|my <noun> list|a <noun>)|i (need|want|have|am trying) to (<goal>|<chore>)
  trigger: (whenever|whenever|when|when|every time|each time|any time|if|if ever|next time|as soon as|from now on(,|) (when|if|whenever)) (you (see|see|see|recognise|recognize|spot|notice|identify)|i (show you|send you|send a (photo|picture) of)|a photo shows) (my|my|a|a|the) <item>(|||| in a photo| again)(,|,|| <oblige>)
  opening: |
    <purpose>(,||) <oblige>|<purpose>(,||) <oblige>|<purpose>(,||) <oblige>|<purpose>(,||) <oblige>|to <goal> <oblige>|<purpose>(:|,|,|)|to <goal>(,|)
    <lesson_on><stop>|<lesson_on><stop>|<lesson_on>. (<oblige>|(to do (so|this|that)|for (this|that)|that means|it means) <oblige>|<purpose> <oblige>)
    <goaling> <means>|(<goaling>|<goal>|to <goal>) <means>|(the (best |)way to <goal> is to|<goaling> is easy(.|,|) <oblige>)
  opening_by: (you can <goal> by|<goaling> (is done by|involves|consists of|means|requires|starts with)|to <goal>(,|) (you |)(start|begin) by)
  closing: |
    (and ||)(that's|that is|that is|That is|this is|thats) (how you|how you|how you|how to|how we|the way to|how you can) <goal>
    (and ||)(that's|that is|this is) how you <goal>|(now you know how to <goal>|(that's|this is) what <goaling> means|that is (all|what) you (need to |)do to <goal>|this is called <goaling>|this way you (can |)<goal>)
  naming: (and ||)(call (that|this|it)|(that's|this is|that is) (called|the|my|our|what i call)|save (that|this|it) as|remember (that|this) as|name (it|this|that routine)|let's call (this|that|it)|we call (that|this)|do (that|this) (when|whenever) i say) (<title>|<title>|"<title>")
  told: "{spec:[<steps>]}"
  bidden: "{spec:[(||<must> |<must> )<chores>]}"
  long: <more><more><more><more><more><more>
  described: (this|that|it|here) is a <phrase>|(it's|a) <phrase>|the <noun> is <quality> and <colour>|it (has|is made of) <mass>|(it is|they are) (used|good) (for <verbing>|to <verb>) <noun>+s|(you|people) (can |)use it to <goal>|it (sits|lies|stands) <by> the <spot>|it (looks|is) <quality>(| and <colour>)|<fact>|this is (a|an old) <noun> (used |)(to <goal>|for <goaling>|that you <verb>|which people <verb> (and <verb>|to <goal>))|you can <verb> it (and|or) <verb> it
intents:
  teaching.leading:
    samples: 3000
    says: |
      <hi>{decl:[<opening>]} <told><bye>|<hi>{decl:[<opening>]} <told><bye>|<hi>{decl:[<opening>]} <told><bye>|<hi>{decl:[<opening>]} <told><bye>|<hi>{decl:[<opening>]} <told><bye>|<hi>{decl:[<opening>]} <told><bye>
      <hi>{decl:[<opening>]} <told>(.|,) {decl:[<closing>]}<bye>|<hi>{decl:[<opening>]} <told>(.|,) {decl:[<closing>]}<bye>
      <hi>{decl:[<opening>]} {spec:[(<chores> to <goal>|<chores> to (start|begin|finish) <goaling>|<act>)]}
      <hi>{decl:[<opening_by>]} {spec:[<verbing> <object>(<rest>|(,| and) <verbing> <object>(| and <verbing> the <control>))]}<bye>
      <hi>{decl:[<lesson_on>]}. {spec:[(<fact>|<fact>|first <must> <act>|you <act>)<rest>]}<bye>
      <hi>{decl:[to <goal>]}(,|) {spec:[((go|walk|move|head) to the <spot>|approach the <device>|<act>)<rest>]}
  teaching.trailing:
    samples: 1000
    says: |
      <hi><bidden>(.|,|) {decl:[<closing>]}<bye>|<hi><bidden>(.|,) {decl:[<closing>]}<bye>|<hi><told>(.|,) {decl:[<closing>]}<bye>
      <hi><told>(.|,) {decl:[<naming>]}<bye>|<hi>{spec:[<own_chores>]}(.|,|) {decl:[<naming>]}
      <hi><bidden> {decl:[(to|to|in order to|if you want to) <goal>]}<bye>
      <hi>{spec:[(||<must> )<act>]} {decl:[(to|in order to) <goal>]}(,|) {spec:[<act><more>]}. {decl:[<closing>]}<bye>
  teaching.named:
    samples: 2200
    says: |
      (<hi>|){decl:[<named>]} {spec:[(<own_chores>|<own_chores>|<steps>)]}<bye>|{decl:[<named>]} {spec:[<own_chores>]}
      (<hi>|){decl:[(<named>|<opening>)]} {spec:[<own_chores>]}(||. {decl:[(<closing>|<naming>)]})
  teaching.triggered:
    samples: 600
    says: |
      (<hi>||){decl:[<trigger>]} {spec:[(<skill>|<skill>|<own_chores>|(remind|tell) me (to <act>|that <state>))]}|{decl:[<trigger>]} {spec:[(<skill>|<own_chores>)]}<bye>
      {spec:[(<skill>|remind me to <act>)]} {decl:[(whenever|every time|when|each time) you (see|recognise|spot) (my|a|the) <item>]}
  teaching.long:
    samples: 24
    says: |
      <hi>{decl:[(<opening>|<named>)]} {spec:[<chores><long><long>(|<long>)]}(|. {decl:[<closing>]})|{spec:[<chores><long><long>]}. {decl:[<closing>]}
  commands:
    samples: 2600
    says: |
      <hi><bidden><bye>|<hi><bidden><bye>|<hi>{spec:[<chores>]}|<hi>{spec:[<move><rest>]}
      (<hi>|){spec:[(|||please |can you )<first><skill><own_rest>]}|{spec:[<first><skill><own_rest>]}|{spec:[<skill>( and| and then|, then| then) <skill>]}
      <hi>{spec:[(||please |(can|could|would) you (please |)|i (want|need|would like) you to |i'd like you to |go and )(<goal>|(make|get|bring|fix) me <dish>)(.|.|,|?) (<chores>|<must> <chores>)]}<bye>
      <hi>{spec:[(i (want|would like|need) <dish>|i am (hungry|tired|busy)|<fact>|the <room> is a mess). <chores>]}|<hi>{spec:[<chores>( and|, then|.) (<goal>|bring it to me)]}
      <hi>{spec:[((can|could) you (please |)<goal>(.|?) (to do (this|that|so)|for (this|that))(,|) (<must> |)<chores>|you (start|open|use) the <device> by <verbing> the <control><rest>|(<fact>|<must> <act>|you <act>)<rest>)]}
  none.asking:
    samples: 1500
    says: |
      <supposing>(,|,|) <asking>|<supposing>(,|,|) <asking>|<asking> <supposing>|<asking> and <asking>
      ((on|to) my (<noun> |to do |shopping |task )list(,|) (please |)(add|put) (<goal>|<goaling>|<mass>)|(add|put) (<goaling>|<goal>) (on|to) my (list of things to do|reminders|calendar)|<goaling> (needs to|should) (go on|come off) my list)
      (i need you to|you need to|you have to|please|i want you to|go ahead and|be sure to) <chore>(| for <person>| <when>| at <digit> pm, <when>)|<chore>(,|) (i am <mood>|it is urgent|with <person>|for <digit> people under the name <Madeup>)
      ((off|going|heading|on my way) to (<town>|the <room>|<goal>)(| <when>)|i am <mood>|(long|busy|nice) day(| <when>)|just (finished|started) <goaling>)(,|.) (wish me luck|see you|talk later|back soon|<asking>|thanks for the help)
      (note|a note|add a note|jot down|make a note) (for|on|about) (the |my |)<phrase>(:| that| -) (<tip>|<act>|<fact>)|((don't|do not|stop|never) (ask|quiz|remind|test) me (after|about|for|on) (every|each) (photo|<noun>)|(from now on|when you answer)(,|) (speak (slower|french)|call me <Madeup>|be brief))
  commands.long:
    samples: 12
    says: <hi>{spec:[<chores><long><long>(|<long>)]}
  none.alike:
    samples: 2200
    says: |
      <described>(.|,| and) <described>(|. <described>|. <described>. <described>)|<described>(.|,| and) <described>|<described>|<described>
      <hi>(||please |can you |could you |i want you to )(<act>|<skill>|<goal>)|(<act>|<skill>)|(show me (a|the|my) <noun> and (a|the|my) <noun>|(quiz|test) me on <topic_of> and <topic_of>|<verb> the <item> and the <item>)
      (how (do|can|should) (i|you) <goal>|(tell|show|teach) me how to <goal>|what (do i need|is the best way|are the steps) to <goal>|do you know how to <goal>|i (want|need|have|forgot|would like) to <goal>(| and <goal>)|how long does it take to <goal>|i need (help|a recipe|instructions) (to <goal>|for <goaling>)|remind me to <goal>(| <when>| when i get home))
      ((run|start|do|stop|show|forget|delete|export|cancel|show me|replace|what is|let's do) (the |my |)<title>(| routine| please| again)|(what|which) routines do you (know|have)|list (my|your|all) routines|(drop|remove|delete|skip|change|swap) step <digit>(| and <digit>| to <skill>)|(call|name|rename) it <title>|save (it|that) as <title>|how do i teach you a routine)
      ((i|we|she|he) (went to the <room>|found a <noun>|bought <mass>|was <goaling>|washed the <noun>|took a photo)( and then|, then| and| but) (i |)(opened|lost|cleaned|saw|dropped|fixed) (the|my) <item>|<goaling> is (hard|fun|boring|my job)|i (like|hate|am) <goaling>)
      (<noun>|<madeup>|<foreign>|"<madeup>") (means|means|is another word for|stands for|is short for) (a |the same as |)(<noun>|<phrase>)(| in (german|french|spanish))|(what does <title> mean|(when i say|by) <noun> i mean (a |the |my |)<phrase>)
      (if (it has <noun>+s|it is <colour>|it's <quality>)(,|) (then |)(it's|it is) a <noun>(|, otherwise it's a <noun>)|(to tell them apart|to recognise a <noun>)(,|) look at the (<noun>|colour|shape)|you can tell (it's |)a <noun> by (its|the) <colour> <noun>)
      (i (will|want to|am going to)|let me|i'll) (teach|show) you (some <noun>+s|my <noun>+s|something new|a few things|what a <noun> (is|looks like)|about <noun>+s)(|. <described>)
      (no|nope|wrong|yes|right)(,|.) (it's|that's|this is) (not |)a <phrase>(,|.| and| but) (<described>|the (other|last|first) one (is|was) a <phrase>)
