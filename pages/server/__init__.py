"""What stands around the Streamlit app: its settings, its gate and its own routes."""
