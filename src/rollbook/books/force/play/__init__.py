"""The rules of Force d20 applied to sheets: what each verb does, and how it is told."""
