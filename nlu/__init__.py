"""Understanding text: Rasa components, their training sentences, and names.

Importing this package is quick. Rasa is imported by `nlu.language`.
"""

from nlu.reading import Mention, Reading

__all__ = ["Mention", "Reading"]
