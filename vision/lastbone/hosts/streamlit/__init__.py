"""The laptop's app: a Streamlit page for each screen, behind a gate, with routes and a push channel."""
