# No sentence is trained as this intent. It is given to the study's own commands, buttons and forms.
rules:
  - {intent: study, action: action_attend_study}
