"""What an ability is made of: triggers, steps and figures; and how a spell lands."""
