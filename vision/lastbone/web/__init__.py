"""The app: a Streamlit page for each screen, and a few routes of its own."""
