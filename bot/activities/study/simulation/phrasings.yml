# What simulated teachers say. Model-written, and not picked for being understood: a teacher who
# is misread tries again in other words.
names: [blicket, dax, fendle, gorp, jomb, kiv, lorbin, modi, nurp, pimwit, quog, sneb, toma, vack, wug,
        zorbel, brindo, chomet, drazzle, flurn, glimp, hespin, krell, plonth, skarn, tulver, yerd, zib]
sentences:
  describe:
    - this is a {name}
    - This is a {name}.
    - here's a {name}
    - that's a {name}
    - This one is a {name}
    - here is a picture of a {name}
    - I call this a {name}
    - this thing is called a {name}
    - ok, this is a {name}
    - what you see here is a {name}
  tell:
    - it's a {name}
    - It is a {name}.
    - that's a {name}
    - a {name}
    - that one is a {name}
  correct:
    - no, it's a {name}
    - No, that's a {name}.
    - nope, this is a {name}
    - wrong, it is a {name}
    - not quite, that's a {name}
    - actually it's a {name}
  agree: ["yes", "Yes.", "yes, that's right", correct, yep, "that's right", exactly, "yes it is"]
  label:
    - what is this?
    - What's this?
    - what is this one?
    - do you know what this is?
    - can you tell me what this is?
    - what do you see here?
    - what would you call this
  confirmation:
    - is this a {name}?
    - Is that a {name}?
    - is this one a {name}?
    - do you think this is a {name}?
    - would you say this is a {name}?
    - could this be a {name}?
  demonstration:
    - which of these is a {name}?
    - Which one is a {name}?
    - which of these is the {name}?
    - which of these photos shows a {name}?
    - can you pick the {name} out of these?
    - find the {name} among these
