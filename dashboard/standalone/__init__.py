"""Pages that the server writes itself, with no Streamlit front end."""
