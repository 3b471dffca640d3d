"""`streamlit run app.py` gives the whole app, on this computer only."""

import streamlit as st

from lastbone.hosts.streamlit.assembly import app_parts, local_server

app = st.App(**app_parts(local_server()))
