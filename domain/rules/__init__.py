"""The procedures of the Comprehensive Rules (CR), one topic a file."""
