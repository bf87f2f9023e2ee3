import "../mesh/plug_in.ts";
import "./main.ts";
