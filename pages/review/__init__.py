"""The review's and the season page's views, in Streamlit's own widgets."""
