"""What is measured of each participant with each learner. Any can be the primary outcome."""

MEASURES = {
    "testing_accuracy": "Testing accuracy",
    "label_accuracy": "Label queries",
    "confirmation_accuracy": "Confirmation queries",
    "demonstration_accuracy": "Demonstration queries",
    "learning_accuracy": "Learning accuracy",
    "leave_one_out_accuracy": "Leave-one-out accuracy",
    "unseen_accuracy": "Accuracy on unseen photos",
    "teacher_turns": "Teacher turns",
    "descriptions": "Descriptions",
}
#: These need the truth about photos that nobody sent, which only a gallery has.
NEED_A_GALLERY = ("unseen_accuracy",)

#: The same for a lesson study, where the participant is the student.
LESSON_MEASURES = {
    "testing_accuracy": "Test score",
    "testing_response_time": "Seconds to answer in the test",
    "learning_accuracy": "Right answers while being taught",
    "learning_response_time": "Seconds to answer while being taught",
}
